<TextureAtlas imagePath="page.png">
<SubTexture name="run0000" x="0" y="0" width="1" height="1" frameX="-1" frameY="1" frameWidth="3" frameHeight="2" pivotX="1.5" pivotY="2"/>
<SubTexture name="run0001" x="0" y="0" width="1" height="1" rotated="true"/>
</TextureAtlas>
